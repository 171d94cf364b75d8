create index on services (package_id) where status <> 'cancelled';
