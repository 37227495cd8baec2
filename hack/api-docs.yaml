# For crd-ref-docs: `make api-docs`.
processor:
  ignoreTypes: ["(ClusterAdmission|AdmissionProfile|AdmissionProfileRevision)List$"]
  ignoreFields: ["TypeMeta$"]
render:
  kubernetesVersion: "1.37"
  knownTypes:
  # A map has no section of its own, so its link would lead nowhere.
  - {name: "map[string]LabelValue", package: clusteradmission.dev/operator/api/v1alpha1, link: "#labelvalue"}
