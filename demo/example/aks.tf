variable "aks_cluster_id" {
  type = string
}

variable "aks_pools" {
  type = list(object({ name = string, vm_size = string }))
  default = [
    { name = "web", vm_size = "Standard_D2s_v5" },
    { name = "batch", vm_size = "Standard_D4s_v5" },
  ]
}

resource "azurerm_kubernetes_cluster_node_pool" "apps" {
  count = length(var.aks_pools)

  name                  = var.aks_pools[count.index].name
  kubernetes_cluster_id = var.aks_cluster_id
  vm_size               = var.aks_pools[count.index].vm_size
  node_count            = 1

  upgrade_settings {
    max_surge = "10%"
  }
}
