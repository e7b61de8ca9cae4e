package bench

import (
	"fmt"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const shared = `variable "region" { default = "europe-west4" }
variable "prefix" { default = "np" }
variable "subnet_id" { type = string }
variable "autoscale" { default = true }
variable "labels" { default = { team = "shop" } }
variable "sizes" {
  type = map(object({ min = number, max = number, spot = optional(bool, false) }))
  default = {
    s = { min = 1, max = 3 }
    l = { min = 0, max = 9, spot = true }
  }
}

locals {
  labels = merge(var.labels, { managed = "terraform" })
  sizes  = { for name, size in var.sizes : name => merge({ disk = 100 }, size) }
}

resource "google_container_cluster" "main" {
  name                     = "shop"
  location                 = var.region
  remove_default_node_pool = true
  initial_node_count       = 1
}

resource "azurerm_kubernetes_cluster" "main" {
  name = "shop"
  default_node_pool {
    name                        = "system"
    temporary_name_for_rotation = "systemtmp"
    vm_size                     = "Standard_D4s_v5"
    node_count                  = 2
    vnet_subnet_id              = var.subnet_id
    upgrade_settings {
      max_surge = "10%"
    }
  }
}
`

const gkePool = `
resource "google_container_node_pool" "p%[1]d" {
  for_each = local.sizes

  name               = "${var.prefix}-%[1]d-${each.key}"
  cluster            = google_container_cluster.main.id
  initial_node_count = var.autoscale ? each.value.min : null
  node_count         = var.autoscale ? null : each.value.max

  dynamic "autoscaling" {
    for_each = var.autoscale ? [each.value] : []
    content {
      min_node_count = autoscaling.value.min
      max_node_count = autoscaling.value.max
    }
  }

  node_config {
    disk_size_gb = each.value.disk
    spot         = each.value.spot
    labels       = local.labels
  }

  lifecycle {
    ignore_changes = [%[2]s]
  }
}
`

const aksPool = `
resource "azurerm_kubernetes_cluster_node_pool" "p%[1]d" {
  for_each = local.sizes

  name                        = "${var.prefix}%[1]d${each.key}"
  temporary_name_for_rotation = "t%[1]d${each.key}"
  kubernetes_cluster_id       = azurerm_kubernetes_cluster.main.id
  vnet_subnet_id              = var.subnet_id
  vm_size                     = "Standard_D4s_v5"
  auto_scaling_enabled        = var.autoscale
  min_count                   = var.autoscale ? each.value.min : null
  max_count                   = var.autoscale ? each.value.max : null
  priority                    = each.value.spot ? "Spot" : "Regular"
  eviction_policy             = each.value.spot ? "Delete" : null
  node_taints                 = each.value.spot ? ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"] : []

  dynamic "upgrade_settings" {
    for_each = each.value.spot ? [] : [1]
    content {
      max_surge = "10%%"
    }
  }
}
`

// fixableEvery is how many pools there are for each that has a finding.
const fixableEvery = 10

// generate is a module of GKE and AKS pool resources by turns, each with two instances.
func generate(pools, perFile int) tflinttest.Files {
	files := tflinttest.Files{".tflint.hcl": tflinttest.Config(false), "main.tf": shared}
	texts := make([][]byte, (pools+perFile-1)/perFile)
	for i := range pools {
		switch text := &texts[i/perFile]; {
		case i%2 == 1:
			*text = fmt.Appendf(*text, aksPool, i)
		case i%fixableEvery == 0:
			*text = fmt.Appendf(*text, gkePool, i, "version")
		default:
			*text = fmt.Appendf(*text, gkePool, i, "initial_node_count")
		}
	}
	for i, text := range texts {
		files[fmt.Sprintf("pools%d.tf", i)] = string(text)
	}
	return files
}
