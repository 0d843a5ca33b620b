apiVersion: apps/v1
kind: Deployment
metadata:
  name: surefoot-worker
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: worker }
    spec:
      # The time for draining, and then for teardown.
      terminationGracePeriodSeconds: 80
      automountServiceAccountToken: false
      # Variables made for the service would be taken for settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
      containers:
        - name: worker
          image: surefoot
          envFrom:
            - secretRef: { name: surefoot }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/surefoot }
            - { name: tmp, mountPath: /tmp }
          args: [worker, --slots, "4"]
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 6Gi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: surefoot-worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: surefoot-worker }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
