"""Tables and charts as PNG: 720 pixels wide, never taller than that, and readable at 300 on a phone."""
