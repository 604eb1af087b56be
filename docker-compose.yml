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
  SYLLOG_LOG_LEVEL: ${SYLLOG_LOG_LEVEL:-}
  SYLLOG_LOG_TEXT: ${SYLLOG_LOG_TEXT:-}
  SYLLOG_TIMEOUT_MS: ${SYLLOG_TIMEOUT_MS:-}

x-service: &service
  <<: *locked-down
  build:
    context: .
    dockerfile: deploy/Dockerfile
  tmpfs: ["/tmp:size=64m,mode=1777"]
  stop_grace_period: 2m
  environment: *environment

services:
  gateway:
    <<: *service
    command: [serve]
    ports: ["${SYLLOG_PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [outside, inside]
    mem_limit: 384m
    environment:
      <<: *environment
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
    mem_limit: 448m

  semantics:
    <<: *service
    command: [serve, semantics]
    mem_limit: 256m

  prover:
    <<: *service
    command: [serve, prover]
    mem_limit: 384m

  embeddings:
    <<: *service
    command: [serve, embeddings]
    mem_limit: 448m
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
