-- The health of a ClusterAdmission or an AdmissionProfile, for Argo CD. It follows the conditions, but for these reasons.
local byReason = {
  -- The operator keeps trying, and someone should look.
  Unavailable = "Degraded",
  WorkloadsUnknown = "Degraded",
  WouldBreakWorkloads = "Degraded",
  WriteRefused = "Degraded",
  -- Someone chose this wait, and it may last for days.
  AwaitingApproval = "Suspended",
  OutsideWindow = "Suspended",
  Pinned = "Suspended",
  ScaledToZero = "Suspended",
  -- Nothing moves until someone fixes a canary or approves.
  Unproven = "Suspended",
}

local conditions = {}
for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
  conditions[condition.type] = condition
end

local function holds(type)
  return conditions[type] ~= nil and conditions[type].status == "True"
end

local ready = conditions.Ready
if ready == nil or ready.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "The operator has not yet seen the latest spec" }
end

local status = "Suspended"
if holds("Ready") then
  status = "Healthy"
elseif holds("Stalled") then
  status = "Degraded"
elseif holds("Reconciling") then
  status = byReason[ready.reason] or "Progressing"
end
return { status = status, message = ready.reason .. ": " .. (ready.message or "") }
