-- A site has a row here from its first box, alias or autoresponder on.
create table site_mail (
  site_id integer primary key references sites,
  client_id integer not null references clients,
  local_delivery boolean not null default true,
  sealed_signing_key text not null,
  -- As DKIM publishes it: DER in base64.
  public_key text not null
);
call guard_by_client('site_mail');

-- A username is an address at every one of its site's domains.
create table mail_boxes (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  username text not null,
  password_hash text not null,
  quota_megabytes integer check (quota_megabytes > 0),
  unique (site_id, username)
);
call guard_by_client('mail_boxes');

create table mail_aliases (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  username text not null,
  members text[] not null,
  unique (site_id, username)
);
call guard_by_client('mail_aliases');

create table mail_responders (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  username text not null,
  subject text not null,
  response text not null,
  copyto text[] not null,
  unique (site_id, username)
);
call guard_by_client('mail_responders');
