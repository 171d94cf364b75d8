-- A staging site that safe harbor includes, beyond the plan's own.
alter table sites add is_safe_harbor boolean not null default false;

create table magento_patches (
  id integer generated always as identity primary key,
  name text not null unique,
  description text not null,
  severity text not null check (severity in ('critical', 'important', 'optional')),
  diff text not null,
  files text[] not null,
  is_withdrawn boolean not null default false,
  created_at timestamptz not null
);
grant select on magento_patches to porthole_tenant;

-- What a site's files showed when they were last read.
create table site_patches (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  patch_id integer not null references magento_patches,
  state text not null check (state in ('applied', 'missing', 'conflict', 'not_applicable')),
  conflicts text[] not null,
  -- Whether the front page answered just before the patch was last applied.
  answered_before boolean,
  checked_at timestamptz not null,
  unique (site_id, patch_id)
);
call guard_by_client('site_patches', 'select');

create table malware_rule_sets (
  id integer generated always as identity primary key,
  name text not null unique,
  rules text not null,
  is_enabled boolean not null
);

insert into malware_rule_sets (name, is_enabled, rules) values ('Starter rules', true, $rules$rule php_runs_encoded_code {
  strings:
    $ = /eval\s{0,9}\(\s{0,9}@?(base64_decode|gzinflate|gzuncompress|str_rot13)\s{0,9}\(/ nocase
  condition:
    any of them
}

rule php_runs_visitor_input {
  strings:
    $ = /\b(eval|assert|system|passthru|shell_exec)\s{0,9}\(\s{0,9}@?\$_(GET|POST|REQUEST|COOKIE)\b/ nocase
  condition:
    any of them
}$rules$);

create table malware_scans (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  type text not null check (type in ('scheduled', 'manual')),
  status text not null check (status in ('running', 'completed', 'failed')),
  scanner text,
  hit_count integer,
  is_complete boolean not null default false,
  error text,
  created_at timestamptz not null
);
create index on malware_scans (site_id, created_at);
call guard_by_client('malware_scans');

create table malware_hits (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  path text not null,
  rules text[] not null,
  status text not null check (status in ('found', 'quarantined', 'restored', 'gone')),
  found_at timestamptz not null
);
create index on malware_hits (site_id, status);
call guard_by_client('malware_hits', 'select');

create table blacklist_entries (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  -- An address, a network or a range, and the networks that make it up.
  address text not null,
  networks text[] not null,
  note text not null,
  created_at timestamptz not null,
  unique (service_id, address)
);
call guard_by_client('blacklist_entries');

create table safe_harbor_events (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  service_id integer not null references services,
  site_id integer references sites,
  type text not null,
  subject text not null,
  detail text not null,
  created_at timestamptz not null
);
create index on safe_harbor_events (service_id, id);
call guard_by_client('safe_harbor_events');
