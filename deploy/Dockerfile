# From the project's root: docker build -f deploy/Dockerfile -t porthole .
FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run -s build && npm prune --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/languages languages
COPY --from=build /app/migrations migrations
COPY --from=build /app/dist dist
RUN chmod +x dist/server/cli.js \
  && ln -s /app/dist/server/cli.js /usr/local/bin/porthole \
  && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production PORTHOLE_DATA=/data PORTHOLE_LISTEN=0.0.0.0
USER 1000:1000
VOLUME /data
EXPOSE 4300
ENTRYPOINT ["porthole"]
CMD ["serve"]
