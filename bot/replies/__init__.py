"""Messages, in a form that suits any front end."""
