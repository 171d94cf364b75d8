-- The gateway's id for it, once the gateway has it.
alter table refunds add reference text, add unique (payment_id, reference);

-- A dispute can be decided more than once. This counts its ledger entries.
alter table disputes add turns integer not null default 2;

-- Set where VIES approved it and staff did not: it then exempts nothing at a seller in the buyer's own country.
alter table tax_exemptions add is_reverse_charge_only boolean not null default false;

-- The allowance when the reading was taken, and the order of the readings.
alter table usage_records add id bigint generated always as identity, add allowed bigint;
