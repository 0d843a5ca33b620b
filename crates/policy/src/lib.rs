//! Run contracts, approvals, the vault and the audit log.
