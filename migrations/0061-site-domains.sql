alter table hosts add https_port integer not null default 443;
grant select (https_port) on hosts to porthole_tenant;

-- Every name of a site but its temporary one. sites.client_domain says which of them is the primary.
create table site_domains (
  domain text primary key,
  client_id integer not null references clients,
  site_id integer not null references sites,
  -- As in dns_zones. Null for a vanity name, which lies under the provider's own domain.
  registered_domain text,
  redirects boolean not null default false
);
create index on site_domains (site_id);
create index on site_domains (client_id);
create index on site_domains (registered_domain);
create unique index on site_domains (site_id) where registered_domain is null;
call guard_by_client('site_domains');

-- A row without crt is a signing request that waits for its certificate.
create table certificates (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  -- The site that it was made for. Any of the account's sites may use it.
  site_id integer references sites,
  service_id integer unique references services,
  source text not null check (source in ('imported', 'letsencrypt', 'ordered')),
  common_name text not null,
  alt_names text[] not null,
  key_type text not null,
  key_size integer not null,
  key_digest text not null,
  sealed_key text,
  csr text,
  crt text,
  chain_crts text not null default '',
  issuer text,
  valid_from timestamptz,
  valid_to timestamptz,
  renewal_error text,
  expiry_announced boolean not null default false,
  created_at timestamptz not null
);
create index on certificates (client_id, id);
create unique index on certificates (site_id) where source = 'letsencrypt';
call guard_by_client('certificates');

alter table sites
  add certificate_id integer references certificates,
  add force_https boolean not null default true,
  -- Whether its own address is an https one: it is forced, and the certificate covers the primary domain.
  add is_https boolean not null default false,
  -- Earlier addresses that the app's links have yet to be rewritten from.
  add old_addresses text[] not null default '{}';
create index on sites (certificate_id);

call limit_to_sites('certificates', 'site_id = any(current_site_ids()) or id in (select certificate_id from sites)',
  'site_id = any(current_site_ids())');

create table site_letsencrypt (
  site_id integer primary key references sites,
  client_id integer not null references clients,
  enabled boolean not null,
  wildcard boolean not null default false,
  failures integer not null default 0,
  next_try_at timestamptz,
  error text
);
call guard_by_client('site_letsencrypt');
