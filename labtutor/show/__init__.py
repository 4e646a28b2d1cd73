"""What every widget and page is made of."""
