package aks

import (
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict/restricttest"
)

func TestEveryRowHasACase(t *testing.T) {
	for rule, table := range map[string]restrict.Table{
		conflictingArguments.Name:        conflicts,
		valueOutOfRange.Name:             valueRanges,
		unsupportedByVMSize.Name:         sizeLimits,
		ephemeralDiskDoesNotFit.Name:     ephemeralDiskLimits,
		ephemeralDiskWithDeallocate.Name: deallocations,
		osMismatch.Name:                  osLimits,
		windowsWithoutAzureCNI.Name:      networksWithoutWindows,
		settingWithoutEffect.Name:        settingsWithoutEffect,
		providerFault.Name:               providerFaults,
		rotationLosesSetting.Name:        rotationFaults,
	} {
		restricttest.EveryRowHasACase(t, rule, table)
	}
}

func TestOnlyASizeOfAKnownSeriesIsParsed(t *testing.T) {
	for name, want := range map[string]float64{
		"Standard_D4ds_v5": 4, "standard_d4DS_V5": 4, "Standard_E8-2ds_v5": 8, "Standard_NC24ads_A100_v4": 24, "Standard_DS2_v2": 2,
		"Standard_D4ds_v9": 0, "Standard_D4ds_v5_Promo": 0, "Basic_D4ds_v5": 0, "Standard_D#ds_v5": 0, "": 0,
	} {
		if size := parseSize(name); size.number != want {
			t.Errorf("%q gives %+v, want the number %v", name, size, want)
		}
	}
}
