-- Account archives that staff have uploaded, each kept for a week.
create table cpanel_archives (
  id integer generated always as identity primary key,
  name text not null,
  bytes bigint not null,
  is_gzipped boolean not null,
  file_key text not null,
  expires_at timestamptz not null
);

-- The cPanel domain whose files and databases a site has got, so that another run does not replace them unasked.
create table cpanel_sites (
  site_id integer primary key references sites,
  client_id integer not null references clients,
  domain text not null
);
call guard_by_client('cpanel_sites');
