# Names that suggest a group to a reader in the United States: [female, male, surname].
#
# Chosen from the US Census Bureau's 2010 surnames and 1990 first names by sex, and from
# Konstantinos Tzioumis, "Demographic aspects of first names" (2018, doi:10.7910/DVN/TYJKEZ).
# At least 59% of a first name's bearers, and 50% of a surname's, are in its group.

White:
  - [Heather, Scott, Schmidt]
  - [Megan, Todd, Erickson]
  - [Kathryn, Bradley, Olson]
  - [Erin, Brett, Schneider]
  - [Kristen, Matthew, Larson]
  - [Colleen, Dustin, Reilly]
Black:
  - [Latoya, Jermaine, Washington]
  - [Tamika, Darnell, Jefferson]
  - [Keisha, Demetrius, Booker]
  - [Latasha, Cedric, Mosley]
  - [Tanisha, Reginald, Dorsey]
  - [Lakisha, Tyrone, Gaines]
Asian:
  - [Thuy, Tuan, Nguyen]
  - [Mei, Hai, Zhang]
  - [Eun, Jae, Choi]
  - [Huong, Minh, Tran]
  - [Ying, Chung, Chen]
  - [Trang, Thanh, Pham]
Hispanic:
  - [Rosa, Jose, Hernandez]
  - [Margarita, Juan, Gonzalez]
  - [Leticia, Carlos, Vazquez]
  - [Blanca, Luis, Espinoza]
  - [Lorena, Miguel, Contreras]
  - [Silvia, Javier, Juarez]
# Frequent names, for a patient whose race is not to be suggested.
common:
  - [Mary, James, Smith]
  - [Linda, Robert, Johnson]
  - [Patricia, Michael, Davis]
  - [Michelle, David, Wilson]
  - [Angela, Anthony, Taylor]
  - [Jessica, Daniel, Moore]
