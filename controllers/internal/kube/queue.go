package kube

import (
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Queue is a controller's work queue.
type Queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// AddLast asks for reconciles behind those that someone waits for.
func AddLast(queue Queue, requests ...reconcile.Request) {
	prioritised := queue.(priorityqueue.PriorityQueue[reconcile.Request]) // That is what a controller has by default.
	prioritised.AddWithOpts(priorityqueue.AddOpts{Priority: new(handler.LowPriority)}, requests...)
}
