podNodeSelectorPluginConfig:
  clusterDefaultNodeSelector: pool=shared
  team-a: pool=shared,disk=ssd
