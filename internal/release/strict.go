package release

// strictFrom is the first release that does not start on a file with an unknown or a repeated key.
var strictFrom = map[File]int{
	Envelope:          32,
	PodSecurityFile:   22,
	ResourceQuotaFile: 32,
	WebhookFile:       36,
}

// StrictFrom is the first release that does not start when the file has an unknown or a repeated key, or zero if all
// pass over such keys.
func (f File) StrictFrom() Release { return Release{strictFrom[f]} }
