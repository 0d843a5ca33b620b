-- One text for SQLite and PostgreSQL. Times are Unix milliseconds, truth values are 0 or 1, and a column whose name
-- ends in _json holds JSON. A released migration never changes: add another.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A quota that is NULL does not limit.
CREATE TABLE tenants (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    origins_json TEXT NOT NULL DEFAULT '[]',
    max_concurrency BIGINT,
    max_runs BIGINT,
    max_tokens BIGINT,
    max_stored_bytes BIGINT,
    keep_failures_ms BIGINT NOT NULL DEFAULT 2592000000,
    keep_passes_ms BIGINT NOT NULL DEFAULT 259200000,
    stored_bytes BIGINT NOT NULL DEFAULT 0,
    served_at BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

CREATE TABLE monthly_usage (
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    month TEXT NOT NULL,
    runs BIGINT NOT NULL DEFAULT 0,
    tokens BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, month)
);

-- An empty environment stands for all of them.
CREATE TABLE secrets (
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    name TEXT NOT NULL,
    environment TEXT NOT NULL DEFAULT '',
    sealed TEXT NOT NULL,
    binding_json TEXT NOT NULL DEFAULT '{}',
    updated_by TEXT NOT NULL DEFAULT '',
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, name, environment)
);

CREATE TABLE audit (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    event TEXT NOT NULL,
    subject TEXT NOT NULL,
    details_json TEXT NOT NULL
);
CREATE INDEX audit_by_tenant ON audit (tenant_id, id);
CREATE INDEX audit_by_subject ON audit (tenant_id, subject, id);

-- Each run is counted in one of waiting, active and the four verdicts.
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    title TEXT NOT NULL,
    journey_id TEXT,
    journey_name TEXT NOT NULL,
    journey_version BIGINT,
    benchmark_id TEXT,
    environment TEXT,
    base_url TEXT NOT NULL,
    planner TEXT,
    policy TEXT,
    exclusive_json TEXT NOT NULL DEFAULT '[]',
    priority BIGINT NOT NULL,
    concurrency BIGINT NOT NULL,
    retries BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    total BIGINT NOT NULL,
    waiting BIGINT NOT NULL,
    active BIGINT NOT NULL DEFAULT 0,
    passed BIGINT NOT NULL DEFAULT 0,
    failed BIGINT NOT NULL DEFAULT 0,
    inconclusive BIGINT NOT NULL DEFAULT 0,
    blocked BIGINT NOT NULL DEFAULT 0,
    lost BIGINT NOT NULL DEFAULT 0,
    sequence BIGINT NOT NULL DEFAULT 0,
    tokens BIGINT NOT NULL DEFAULT 0,
    wall_ms BIGINT NOT NULL DEFAULT 0,
    created_by TEXT NOT NULL,
    cancelled_by TEXT,
    created_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT
);
CREATE INDEX jobs_by_tenant ON jobs (tenant_id, id);
CREATE INDEX jobs_by_journey ON jobs (tenant_id, journey_id, id);
CREATE INDEX jobs_by_benchmark ON jobs (benchmark_id) WHERE benchmark_id IS NOT NULL;
CREATE INDEX jobs_unfinished ON jobs (tenant_id, priority DESC, id) WHERE finished_at IS NULL;

-- Apart from the job, whose row is written for every run.
CREATE TABLE job_specs (
    job_id TEXT PRIMARY KEY REFERENCES jobs (id),
    spec_json TEXT NOT NULL
);

-- state: queued, dispatched, running, done. The ids of a job's runs sort by number, and their sequence rises, with
-- gaps, in the order in which they end.
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL,
    job_id TEXT NOT NULL REFERENCES jobs (id),
    journey_id TEXT,
    journey_name TEXT NOT NULL,
    number BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    attempt BIGINT NOT NULL DEFAULT 1,
    worker TEXT,
    verdict TEXT,
    sequence BIGINT,
    cancelled BIGINT NOT NULL DEFAULT 0,
    failed_step BIGINT,
    path TEXT,
    digest TEXT,
    wall_ms BIGINT,
    input_tokens BIGINT NOT NULL DEFAULT 0,
    output_tokens BIGINT NOT NULL DEFAULT 0,
    cost DOUBLE PRECISION,
    tier TEXT,
    stored_bytes BIGINT NOT NULL DEFAULT 0,
    expires_at BIGINT,
    created_at BIGINT NOT NULL,
    dispatched_at BIGINT,
    started_at BIGINT,
    finished_at BIGINT,
    reason TEXT,
    progress_json TEXT,
    report_json TEXT
);
CREATE INDEX runs_by_tenant ON runs (tenant_id, id);
CREATE INDEX runs_by_job ON runs (job_id, id);
CREATE INDEX runs_by_journey ON runs (tenant_id, journey_name, id);
CREATE INDEX runs_by_sequence ON runs (job_id, sequence) WHERE sequence IS NOT NULL;
CREATE INDEX runs_by_verdict ON runs (tenant_id, verdict, id) WHERE verdict IS NOT NULL;
CREATE INDEX runs_queued ON runs (job_id, id) WHERE state = 'queued';
CREATE INDEX runs_dispatched ON runs (dispatched_at) WHERE state = 'dispatched';
CREATE INDEX runs_running ON runs (job_id) WHERE state = 'running';
CREATE INDEX runs_expiring ON runs (expires_at) WHERE expires_at IS NOT NULL;

-- Attempts that gave no verdict because their worker was lost.
CREATE TABLE lost_attempts (
    run_id TEXT NOT NULL REFERENCES runs (id),
    attempt BIGINT NOT NULL,
    worker TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    lost_at BIGINT NOT NULL,
    PRIMARY KEY (run_id, attempt)
);

-- alive_until is by the database's clock. A worker that drains has no slots.
CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    build TEXT NOT NULL,
    sandbox TEXT NOT NULL,
    slots BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    alive_until BIGINT NOT NULL
);

-- state: open, approved, denied, withdrawn.
CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    job_id TEXT NOT NULL,
    run_id TEXT NOT NULL REFERENCES runs (id),
    state TEXT NOT NULL DEFAULT 'open',
    always BIGINT NOT NULL DEFAULT 0,
    answered_by TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    answered_at BIGINT,
    question_json TEXT NOT NULL
);
CREATE INDEX approvals_by_tenant ON approvals (tenant_id, id);
CREATE INDEX approvals_open ON approvals (run_id) WHERE state = 'open';

CREATE TABLE site_grants (
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    origin TEXT NOT NULL,
    granted_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, origin)
);
