alter table clients add erased_at timestamptz;

-- An erasure may blank an entry's address and details. Nothing else about it can change.
drop trigger append_only on audit_log;
create trigger never_deleted before delete on audit_log for each row execute function refuse_change();
create trigger only_blanked before update on audit_log for each row
  when (new.ip is not null or new.details <> '{}'
    or to_jsonb(old) - 'ip' - 'details' is distinct from to_jsonb(new) - 'ip' - 'details')
  execute function refuse_change();

create index on outbox (created_at) where sent_at is null;
