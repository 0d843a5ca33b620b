# A server and two workers on PostgreSQL, NATS and SeaweedFS. docs/fleet.md says which variables to set.
name: surefoot

x-surefoot: &surefoot
  image: surefoot
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SUREFOOT_MASTER_KEY: ${SUREFOOT_MASTER_KEY:?make one with openssl rand -hex 32}
    SUREFOOT_DATABASE: postgres://surefoot:${SUREFOOT_SERVICES_PASSWORD:?make one with openssl rand -hex 16}@postgres/surefoot
    SUREFOOT_QUEUE: nats://surefoot:${SUREFOOT_SERVICES_PASSWORD}@nats:4222
    SUREFOOT_ARTIFACTS: s3://artifacts
    AWS_ENDPOINT_URL: http://seaweedfs:8333
    AWS_ACCESS_KEY_ID: surefoot
    AWS_SECRET_ACCESS_KEY: ${SUREFOOT_SERVICES_PASSWORD}

services:
  server:
    <<: *surefoot
    command: [serve, --listen, "0.0.0.0:8700", --workers, "0"]
    ports: ["127.0.0.1:8700:8700"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8700/readyz"]
      interval: 5s
    depends_on:
      postgres: { condition: service_healthy }
      nats: { condition: service_started }
      bucket: { condition: service_completed_successfully }

  worker:
    <<: *surefoot
    command: [worker, --slots, "2"]
    deploy: { replicas: 2 }
    # The time for draining, and then for teardown.
    stop_grace_period: 80s
    depends_on:
      server: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: surefoot
      POSTGRES_PASSWORD: ${SUREFOOT_SERVICES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, surefoot]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.9
    restart: unless-stopped
    command: [--jetstream, --store_dir, /data, --user, surefoot, --pass, "${SUREFOOT_SERVICES_PASSWORD}"]
    volumes: ["nats:/data"]

  # Only S3 listens beyond the container's own loopback address, and it needs the key.
  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -master.telemetry=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: surefoot
      AWS_SECRET_ACCESS_KEY: ${SUREFOOT_SERVICES_PASSWORD}
    volumes: ["seaweedfs:/data"]

  bucket:
    image: chrislusf/seaweedfs:4.18
    network_mode: service:seaweedfs
    # The shell exits with 0 even if the server is not up yet.
    entrypoint:
      - sh
      - -c
      - >-
        until printf 's3.bucket.create -name artifacts\n' | weed shell -master=127.0.0.1:9333 2>&1
        | grep -E 'created bucket|already exists'; do sleep 2; done

volumes:
  postgres:
  nats:
  seaweedfs:
