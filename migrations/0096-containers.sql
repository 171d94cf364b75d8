-- What an add-on of the class 'container' runs.
create table container_types (
  addon_id integer primary key references addons,
  service text not null
    check (service in ('redis', 'memcached', 'varnish', 'rabbitmq', 'solr', 'elasticsearch', 'opensearch')),
  -- As customers read it, such as '7.16-latest'.
  version text not null,
  -- What the host runs: an image's tag, or the start of the installed program's version.
  release text not null check (release ~ '^\d+(\.\d+){0,2}$')
);
grant select on container_types to porthole_tenant;

create table site_containers (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  addon_id integer not null references container_types,
  sealed_password text not null,
  -- From when it has started once.
  is_billed boolean not null default false
);
create index on site_containers (site_id);
call guard_by_client('site_containers');
