"""A site's rows, and the logic of its rules and questions over them."""
