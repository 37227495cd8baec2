# Everything but the CRDs: what `make undeploy` deletes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusteradmission-system
namePrefix: clusteradmission-
labels:
- pairs:
    app.kubernetes.io/name: clusteradmission
  includeSelectors: true
resources:
- ../namespace
- ../rbac
- ../manager
