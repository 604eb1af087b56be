"""Which known things a phrase names: by id, alias, type, attribute, relation or rank."""
