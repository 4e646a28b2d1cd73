"""The ledger of marks, the feedback pages and the class report."""
