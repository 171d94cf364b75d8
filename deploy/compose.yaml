# The portal, PostgreSQL, and Caddy in front for HTTPS. docs/upkeep.md says what goes in the .env file beside this one.
name: porthole

services:
  portal:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    stop_grace_period: 35s
    env_file: .env
    environment:
      DATABASE_URL: postgres://porthole:${DATABASE_PASSWORD:?}@database/porthole
      PORTHOLE_URL: ${PORTHOLE_URL:?}
      PORTHOLE_SECRET_KEY: ${PORTHOLE_SECRET_KEY:?}
      PORTHOLE_TRUSTED_PROXIES: 172.30.43.0/24
    volumes: [data:/data]
    depends_on:
      database: { condition: service_healthy }
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:4300/healthz').then((reply) => process.exit(+!reply.ok))"]
      start_period: 60s

  database:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: porthole
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, porthole]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, '${PORTHOLE_URL:?}', --to, 'portal:4300']
    ports: ['80:80', '443:443']
    volumes: [certificates:/data]

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.43.0/24 }]

volumes:
  data:
  database:
  certificates:
