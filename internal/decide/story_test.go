package decide_test

import (
	"clusteradmission.dev/operator/test/story"
)

type event = story.Event

const none = story.None

// The tables read better without the name of the package.
var (
	now            = story.Now
	all            = story.All
	after          = story.After
	reconciled     = story.Reconciled
	counted        = story.Counted
	tenantFollows  = story.TenantFollows
	questions      = story.Questions
	answers        = story.Answers
	describe       = story.Describe
	inForce        = story.InForce
	wholly         = story.Wholly
	edited         = story.Edited
	rolledBack     = story.RolledBack
	inConflict     = story.InConflict
	suspended      = story.Suspended
	kept           = story.Kept
	reachable      = story.Reachable
	timePasses     = story.TimePasses
	spec           = story.Spec
	enables        = story.Enables
	ownIs          = story.OwnIs
	retried        = story.Retried
	moved          = story.Moved
	rival          = story.Rival
	refused        = story.Refused
	profileIs      = story.ProfileIs
	profileChanges = story.ProfileChanges
	imageIs        = story.ImageIs
	reverted       = story.Reverted
	missing        = story.Missing
	asleep         = story.Asleep
	podWith        = story.PodWith
	podsReplaced   = story.PodsReplaced
	newPodCrashes  = story.NewPodCrashes
	podsCrash      = story.PodsCrash
	teamHas        = story.TeamHas
	mustPlan       = story.MustPlan
)
