"""From fitted actions to the steps of the reply."""
