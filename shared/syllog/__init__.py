"""What crosses a service boundary: grammar, logic, wire models and the client."""
