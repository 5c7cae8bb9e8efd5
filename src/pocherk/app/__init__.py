"""The local web app: studies kept in a folder, and pages that ask the library about them."""
