"""What turns a plain typed object into a service: scheduling, caching, HTTP in and out."""
