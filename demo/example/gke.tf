variable "network_policy" {
  type    = bool
  default = true
}

variable "gke_pools" {
  type = list(object({ name = string, machine_type = string }))
  default = [
    { name = "web", machine_type = "e2-standard-2" },
    { name = "batch", machine_type = "e2-standard-4" },
  ]
}

resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = "europe-west4"
  remove_default_node_pool = true
  initial_node_count       = 1

  network_policy {
    enabled = var.network_policy
  }

  addons_config {
    network_policy_config {
      disabled = !var.network_policy
    }
  }
}

resource "google_container_node_pool" "apps" {
  count = length(var.gke_pools)

  name       = var.gke_pools[count.index].name
  cluster    = google_container_cluster.main.id
  node_count = 1

  node_config {
    machine_type = var.gke_pools[count.index].machine_type
  }
}

resource "google_container_node_pool" "workers" {
  name               = "workers"
  cluster            = google_container_cluster.main.id
  initial_node_count = 1

  autoscaling {
    min_node_count = 1
    max_node_count = 6
  }
}

resource "google_container_node_pool" "tools" {
  name       = "tools"
  cluster    = google_container_cluster.main.name
  node_count = 1
}
