"""The bundled word lists, and the script that makes them."""
