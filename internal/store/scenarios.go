package store

import (
	"context"
	"time"
)

func scenarioColumns(c *Scenario) []any {
	return []any{&c.Name, &c.YAML, &c.Drafted, &c.Accepted, asTime(&c.Updated)}
}

// Scenarios lists a project's scenarios by name.
func (s *Store) Scenarios(ctx context.Context, projectID string) ([]Scenario, error) {
	return list(ctx, s.read, scenarioColumns, `SELECT name, yaml, drafted, accepted, updated
		FROM scenarios WHERE project_id = $1 ORDER BY name`, projectID)
}

// SaveScenario adds or replaces a scenario.
func (s *Store) SaveScenario(ctx context.Context, projectID string, c Scenario) error {
	return exec(ctx, s.write, `INSERT INTO scenarios (project_id, name, yaml, drafted, accepted, updated)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (project_id, name) DO UPDATE SET yaml = excluded.yaml,
		drafted = excluded.drafted, accepted = excluded.accepted, updated = excluded.updated`,
		projectID, c.Name, c.YAML, c.Drafted, c.Accepted, time.Now())
}

// DeleteScenario removes a scenario.
func (s *Store) DeleteScenario(ctx context.Context, projectID, name string) error {
	return change(ctx, s.write, `DELETE FROM scenarios WHERE project_id = $1 AND name = $2`, projectID, name)
}
