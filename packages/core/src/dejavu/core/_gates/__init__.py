"""The gate service: finds stored gates, lays a shared file over them, and applies events to them."""
