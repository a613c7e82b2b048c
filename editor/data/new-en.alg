// Change this model as you like and press F5.
algorithm my_model
  // Each parameter gets a field, on the right.
  parameter arrivals = 0.8;    // customers per minute
  parameter duration = 2.0;    // minutes per customer
  parameter integer tellers = 2;

  source customers { rate arrivals; }

  station counter {
    servers tellers;
    service exponential(duration);
  }

  route customers -> counter -> exit;

  set simulation_time 10000;
  set warmup 500;
  set replications 20;
  simulate;
  printReport();
endalgorithm
