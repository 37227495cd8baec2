# For crd-ref-docs: `make api-docs`.
processor:
  ignoreTypes: ["(ClusterAdmission|AdmissionProfile)List$"]
  ignoreFields: ["TypeMeta$"]
render:
  kubernetesVersion: "1.37"
