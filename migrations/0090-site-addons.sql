-- An add-on for a site is bought for one site at a time, and billed with that site's plan.
alter table addons add is_for_site boolean not null default false;

-- A service's quantity of such an add-on is the sum of its sites'.
create table site_addons (
  client_id integer not null references clients,
  site_id integer not null references sites,
  addon_id integer not null references addons,
  quantity integer not null check (quantity > 0),
  primary key (site_id, addon_id)
);
call guard_by_client('site_addons');
