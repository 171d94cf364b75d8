create extension if not exists pg_trgm;
create index on clients using gin (name gin_trgm_ops);
create index on clients (lower(name));
create index on users using gin (email gin_trgm_ops);
create index on users using gin ((first_name || ' ' || last_name) gin_trgm_ops);
create index on sites using gin (temp_domain gin_trgm_ops) where removed_at is null;
create index on site_domains using gin (domain gin_trgm_ops);
create index on domains using gin (domain gin_trgm_ops);
create index on dns_zones using gin (domain gin_trgm_ops);
