-- A revoked key stays, so that the audit log's actors can be looked up.
CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX api_keys_by_tenant ON api_keys (tenant_id, id);

-- title, tags_json and version are those of the latest version.
CREATE TABLE journeys (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    tags_json TEXT NOT NULL,
    version BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    UNIQUE (tenant_id, name)
);

CREATE TABLE journey_versions (
    journey_id TEXT NOT NULL REFERENCES journeys (id),
    version BIGINT NOT NULL,
    title TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    tags_json TEXT NOT NULL,
    text TEXT NOT NULL,
    files_json TEXT NOT NULL,
    PRIMARY KEY (journey_id, version)
);

-- kind: environment, planner, policy, recovery rule.
CREATE TABLE definitions (
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    body_json TEXT NOT NULL,
    PRIMARY KEY (tenant_id, kind, name)
);

CREATE TABLE benchmarks (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    name TEXT NOT NULL,
    journeys_json TEXT NOT NULL,
    planners_json TEXT NOT NULL,
    repeats BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX benchmarks_by_tenant ON benchmarks (tenant_id, id);

-- status is NULL while the first request is being served.
CREATE TABLE idempotent_requests (
    key_id TEXT NOT NULL REFERENCES api_keys (id),
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    status BIGINT,
    body TEXT,
    PRIMARY KEY (key_id, name)
);
CREATE INDEX idempotent_requests_by_age ON idempotent_requests (created_at);

CREATE INDEX jobs_by_age ON jobs (tenant_id, created_at);
CREATE INDEX jobs_cancelled ON jobs (tenant_id, id) WHERE cancelled_by IS NOT NULL;
CREATE INDEX runs_by_job_and_verdict ON runs (job_id, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX runs_by_journey_and_verdict ON runs (tenant_id, journey_name, verdict, id) WHERE verdict IS NOT NULL;
