"""The bundled data sets, and a reader for your own files."""
