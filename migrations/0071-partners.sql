-- Rates are in hundredths of a percent.
create table partner_levels (
  id integer generated always as identity primary key,
  name text not null unique,
  one_time_rate integer not null check (one_time_rate between 0 and 10000),
  recurring_rate integer not null check (recurring_rate between 0 and 10000),
  -- Null for as long as the service lasts.
  recurring_months integer check (recurring_months > 0),
  is_default boolean not null default false
);
create unique index partner_levels_one_default on partner_levels (is_default) where is_default;
grant select on partner_levels to porthole_tenant;
insert into partner_levels (name, one_time_rate, recurring_rate, recurring_months, is_default)
  values ('standard', 2000, 1000, 12, true);
insert into partner_levels (name, one_time_rate, recurring_rate)
  select distinct affiliate_level, 0, 0 from clients where affiliate_level <> 'standard';

alter table clients
  add foreign key (affiliate_level) references partner_levels (name) on update cascade,
  -- Staff ended the partnership, so only they can begin it again.
  add affiliate_ended boolean not null default false;

create table partner_links (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  code text not null unique,
  name text not null,
  -- A path of the portal, or a whole URL on one of the brand's websites.
  target text not null,
  status text not null check (status in ('active', 'paused')),
  hits bigint not null default 0,
  created_at timestamptz not null
);
create index on partner_links (client_id);
call guard_by_client('partner_links');

create table partner_hits (
  client_id integer not null references clients,
  day date not null,
  hits integer not null,
  primary key (client_id, day)
);
call guard_by_client('partner_hits', 'select');

-- Here and below, client_id is the account that referred.
create table referrals (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  referred_id integer not null unique references clients check (referred_id <> client_id),
  programme text not null check (programme in ('partner', 'friend')),
  link_id integer references partner_links on delete set null,
  status text not null check (status in ('pending', 'active', 'rejected')),
  referred_date date not null
);
create index on referrals (client_id);
create index on referrals (link_id);
call guard_by_client('referrals', 'select');

create table payout_destinations (
  client_id integer not null references clients,
  method text not null check (method in ('paypal', 'wire', 'ach')),
  summary text not null,
  sealed_details text not null,
  -- With none chosen, commission becomes account credit.
  is_chosen boolean not null default false,
  primary key (client_id, method)
);
create unique index on payout_destinations (client_id) where is_chosen;
call guard_by_client('payout_destinations');

create table payouts (
  id integer generated always as identity primary key,
  key uuid not null unique default gen_random_uuid(),
  client_id integer not null references clients,
  programme text not null,
  method text not null check (method in ('credit', 'paypal', 'wire', 'ach')),
  destination text,
  sealed_details text,
  amount bigint not null check (amount > 0),
  currency text not null,
  status text not null check (status in ('pending', 'succeeded', 'failed')),
  tries integer not null default 0,
  reference text,
  problem text,
  payout_date date not null
);
create index on payouts (client_id);
call guard_by_client('payouts', 'select');

-- A reversal is a row of its own, with a negative amount.
create table commissions (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  referral_id integer not null references referrals,
  programme text not null,
  invoice_id integer not null references invoices,
  service_id integer not null references services,
  description text not null,
  pricing_type text not null check (pricing_type in ('one_time', 'recurring')),
  rate integer not null,
  amount bigint not null check (amount <> 0),
  currency text not null,
  credit_date date not null,
  available_date date not null,
  payout_id integer references payouts
);
create index on commissions (client_id);
create index on commissions (referral_id);
create index on commissions (invoice_id);
create index on commissions (payout_id);
call guard_by_client('commissions', 'select');
