"""Japanese: its templates, and the normal form that its derivations take before they are composed."""
