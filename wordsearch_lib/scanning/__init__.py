"""Find every dictionary word in a grid."""
