package gke

import (
	"fmt"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const (
	reservationAffinity = "reservation_affinity"
	noReservation       = `consume_reservation_type = "NO_RESERVATION"`
)

var queuedProvisioningWithReservation = lint.Rule{
	Name: poolType + "_queued_provisioning_with_reservation",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		config := pool.Nested("node_config")
		if !pool.Writes("queued_provisioning") && !config.Writes("flex_start") {
			return
		}
		feature, trigger := "queued provisioning", pool.Nested("queued_provisioning").Argument("enabled")
		if !trigger.True().Yes() {
			config = config.IfPresent()
			feature, trigger = "flex start", config.Argument("flex_start")
		}
		if !trigger.True().Yes() {
			return
		}
		affinity, spot := config.Nested(reservationAffinity), config.Argument("spot")
		switch kind := affinity.Argument("consume_reservation_type"); {
		case spot.True().Yes():
			pass.Report(pool, trigger, "fails at apply: %s does not work with %s. Turn one of them off.", feature, lint.Setting(spot)).Because(spot)
		case affinity.Exists().No() && !affinity.Missing() && trigger.Constant():
			// The module leaves the affinity to its caller.
		case kind.Is("NO_RESERVATION").No() && !config.Exists().Unknown():
			finding := pass.Report(pool, trigger, "fails at apply: %s takes no reservation. Set %s in node_config.%s.",
				feature, noReservation, reservationAffinity).Because(kind).AtResourceIf(!config.Writes(reservationAffinity)).
				Unsafe("the pool is not deployed", optOutOfReservations(pool, config, trigger))
			if pool.IsResource() { // An inline pool may be new in a cluster that is deployed.
				running.CheckFixAgainstState(pass, finding, pool, running.IsDeployed)
			}
		}
	}),
}

// optOutOfReservations follows a switch that varies, since the block would replace the pools that have it off.
func optOutOfReservations(pool pools.Pool, config *module.Block, trigger module.Argument) edit.Edit {
	block := reservationAffinity + " {\n" + noReservation + "\n}"
	suits := trigger.Block() == config || trigger.Block().Static() && (config.Static() || !pool.Writes("node_config"))
	if !trigger.Constant() {
		condition, ok := pools.ConditionOf(trigger.Expr)
		block = fmt.Sprintf("dynamic %q {\nfor_each = %s\n\ncontent {\n%s\n}\n}", reservationAffinity, condition.Choose("[1]", "[]"), noReservation)
		// A for_each refuses a sensitive value, and a new node_config would reach the other pools too.
		suits = suits && ok && module.NeverOffersNull(trigger.Expr) && must.NeverSensitive(trigger.Expr).Holds() && pool.Writes("node_config")
	}
	if !pool.Writes("node_config") {
		return edit.AddBlock(pool.Block, "node_config", "node_config {\n"+block+"\n}").If(suits)
	}
	return edit.AddBlock(config, reservationAffinity, block).If(suits)
}
