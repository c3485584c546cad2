"""General means of using the database and the file storage well."""
