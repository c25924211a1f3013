"""Which summary courts belong to which district court. Their judges rotate, so they share one level of awards."""

_SUMMARY_COURTS = {
    "TPD": ("TPE", "STE"),
    "SLD": ("SLE", "NHE"),
    "PCD": ("PCE", "SJE"),
    "ILD": ("ILE", "LTE"),
    "TYD": ("TYE", "CLE"),
    "SCD": ("CPE",),
    "TCD": ("TCE", "FYE", "SDE"),
    "CHD": ("CHE", "OLE", "PDE"),
    "NTD": ("NTE",),
    "ULD": ("TLE", "HUE", "PKE"),
    "CYD": ("CYE",),
    "TND": ("TNE", "SYE", "SSE"),
    "KSD": ("KSE", "FSE"),
    "CTD": ("CDE", "GSE", "CSE"),
    "PTD": ("PTE", "CCE"),
    "TTD": ("TTE",),
    "HLD": ("HLE",),
    "PHD": ("MKE",),
    "KMD": ("KME",),
    "KLD": (),
    "MLD": (),
    "LCD": (),
}

DISTRICTS = tuple(
    tuple(court + docket for court in (district, *summary) for docket in "VM")
    for district, summary in _SUMMARY_COURTS.items()
)
"""Each district's court codes, for civil (V) and criminal (M) dockets."""
