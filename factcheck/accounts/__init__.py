"""Users, projects, roles, invitations and the audit trail."""
