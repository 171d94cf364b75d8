apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [api.yaml, worker.yaml]
images:
  - name: porthole
    newName: registry.example.com/porthole
    newTag: 0.1.0
