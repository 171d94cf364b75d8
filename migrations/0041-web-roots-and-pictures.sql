alter table sites add web_root text not null default '' check (web_root in ('', 'public', 'pub', 'web'));

-- A picture is some tens of kilobytes, and goes with its row.
create table stencil_screenshots (
  backup_id integer primary key references site_backups on delete cascade,
  client_id integer not null references clients,
  site_id integer not null references sites,
  jpeg bytea not null
);
call guard_by_client('stencil_screenshots', 'select');
