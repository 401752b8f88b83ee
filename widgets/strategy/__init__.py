"""The 策略 screen: the guide's advice on trial."""
