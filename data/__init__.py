"""Storage: SQLite, the stored formats, the ledger, the audit and backups."""
