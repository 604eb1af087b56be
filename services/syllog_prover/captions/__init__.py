"""All that `same_scene` adds: what captions of one picture take for granted."""
