package result

import "time"

// Experiment is the course of one chaos experiment. Its times count from Started.
type Experiment struct {
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	// Faults says in words what was done.
	Faults  []string `json:"faults"`
	Events  []Event  `json:"events"`
	Samples []Sample `json:"samples"`
	// Availability is the share of the samples under the fault that were steady, from 0 to 1.
	Availability float64 `json:"availability"`
	Recovered    bool    `json:"recovered"`
	// Recovery counts from the undo or, for a fault that is over at once, from the injection.
	Recovery time.Duration `json:"recovery"`
}

// Stage is a point in an experiment.
type Stage string

// The stages of an experiment, in order. StageStopped takes the place of one that did not come.
const (
	StageSteady    Stage = "steady"
	StageInjected  Stage = "injected"
	StageConfirmed Stage = "confirmed"
	StageUndone    Stage = "undone"
	StageRecovered Stage = "recovered"
	StageStopped   Stage = "stopped"
)

// Event is an experiment reaching a stage.
type Event struct {
	At    time.Duration `json:"at"`
	Stage Stage         `json:"stage"`
	Text  string        `json:"text"`
}

// Sample is one look at the steady state.
type Sample struct {
	At   time.Duration `json:"at"`
	Took time.Duration `json:"took"`
	// Problem is empty if the state was steady.
	Problem string `json:"problem,omitempty"`
}
