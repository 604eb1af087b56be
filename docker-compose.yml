name: syllog

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  networks: [inside]
  logging:
    driver: local

x-environment: &environment
  SYLLOG_API_KEY: ${SYLLOG_API_KEY:-}
  SYLLOG_WRITE_KEY: ${SYLLOG_WRITE_KEY:-}
  # Each mem_limit holds the models, and the SYLLOG_WORK_MB that this many workers may add.
  SYLLOG_WORKERS: 2
  SYLLOG_LOG_LEVEL: ${SYLLOG_LOG_LEVEL:-}
  SYLLOG_LOG_TEXT: ${SYLLOG_LOG_TEXT:-}
  SYLLOG_TIMEOUT_MS: ${SYLLOG_TIMEOUT_MS:-}

# Only the gateway is on their network.
x-inside: &inside
  <<: *environment
  SYLLOG_ALLOW_KEYLESS: "true"
  SYLLOG_ALLOWED_HOSTS: parser,semantics,prover,embeddings

x-service: &service
  <<: *locked-down
  # The gateway builds it, once for all.
  image: syllog
  pull_policy: never
  tmpfs: ["/tmp:size=64m,mode=1777"]
  stop_grace_period: 2m

services:
  gateway:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile}
    command: [serve]
    ports: ["${SYLLOG_PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [outside, inside]
    mem_limit: 1536m
    volumes: ["sites:/sites"]
    environment:
      <<: *environment
      SYLLOG_WORK_MB: 416
      # Published beyond loopback, it starts only with a key or with SYLLOG_ALLOW_KEYLESS.
      SYLLOG_PUBLISHED_AT: ${SYLLOG_PUBLISH:-127.0.0.1:8000}
      SYLLOG_ALLOW_KEYLESS: ${SYLLOG_ALLOW_KEYLESS:-}
      SYLLOG_ALLOWED_HOSTS: ${SYLLOG_ALLOWED_HOSTS:-}
      SYLLOG_CORS_ORIGINS: ${SYLLOG_CORS_ORIGINS:-}
      SYLLOG_PARSER_URL: http://parser:8000
      SYLLOG_SEMANTICS_URL: http://semantics:8000
      SYLLOG_PROVER_URL: http://prover:8000
      SYLLOG_EMBEDDINGS_URL: http://embeddings:8000
      SYLLOG_REDIS_URL: redis://redis:6379
    depends_on:
      parser: {condition: service_healthy}
      semantics: {condition: service_healthy}
      prover: {condition: service_healthy}
      embeddings: {condition: service_healthy}
      redis: {condition: service_started}

  parser:
    <<: *service
    command: [serve, parser]
    mem_limit: 704m
    environment: {<<: *inside, SYLLOG_WORK_MB: 448}

  semantics:
    <<: *service
    command: [serve, semantics]
    mem_limit: 704m
    environment: {<<: *inside, SYLLOG_WORK_MB: 384}

  prover:
    <<: *service
    command: [serve, prover]
    mem_limit: 832m
    environment: {<<: *inside, SYLLOG_WORK_MB: 384}

  embeddings:
    <<: *service
    command: [serve, embeddings]
    mem_limit: 768m
    environment: {<<: *inside, SYLLOG_WORK_MB: 544}
    volumes: ["spaces:/spaces"]

  redis:
    <<: *locked-down
    image: redis:7
    user: "999:999"
    command: [redis-server, --save, "", --protected-mode, "no", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    mem_limit: 128m
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  outside:
  inside:
    internal: true

volumes:
  spaces:
  sites:
