cardiology:
  myocardial infarction: MI, AMI, heart attack
